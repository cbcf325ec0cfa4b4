"""The stage in which a language model sums up what was quoted."""

from haystack import component

from pipelines.evidence import Findings
from pipelines.generation.generator import with_summary
from pipelines.generation.model import ModelConfig, client_for
from pipelines.plan import Plan


@component
class Generator:
    """Puts the model's summary above the extracted quotes. If the model fails, findings pass unchanged.

    findings = Generator(ModelConfig(name="mistral")).run(plan, findings)["done"]
    """

    def __init__(self, model: ModelConfig) -> None:
        self._client = client_for(model)

    @component.output_types(done=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        return {"done": with_summary(plan, findings, self._client)}
