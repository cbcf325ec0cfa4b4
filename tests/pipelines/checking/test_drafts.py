"""Drafts as people write them. Each is followed by its marks: ✓ confirmed, ✗ contradicted, ? not in the library."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.model.answer import Status
from corpus.model.rendering import answer_text
from pipelines.checking.report import LONGEST_DRAFT, LONGEST_SENTENCE, MOST_CLAIMS

ROUNDING = [
    ("Tarnwick's 2024 SG&A was $1.04bn and its D&A $420m.", "✓✓"),
    ("Pellucid's 2023 EPS was $8.00. After the split, we use other figures. EPS was $2.00.", "✓✓"),
    ("Tarnwick's 2024 net income was $1,170 million.", "✓"),
    ("Tarnwick's 2024 net income was $1.2bn.", "✓"),
    ("Tarnwick's 2024 net income was $1.20 billion.", "✗"),
    ("Tarnwick's 2024 net income was $1,171 million.", "✗"),
    ("Tarnwick's 2024 net income was $1,170.3 million.", "?"),
    ("Tarnwick had about 21,000 employees in 2024.", "✓"),
    ("Tarnwick's 2024 net income was about $1,000 million.", "✗"),
    ("Tarnwick's 2024 revenue exceeded $7 billion, and net income was more than $2 billion.", "✓✗"),
    ("Tarnwick's 2024 revenue was between $7.5 billion and $8.5 billion.", "✓"),
    ("Tarnwick's 2024 revenue was $8.5-9.0 billion.", "✗"),
    ("Tarnwick's 2024 debt to equity was 59%, and its current ratio 1.9x.", "✓✓"),
]
SIGNS = [
    ("Thrifty Buy posted a net loss of $74.4 million in fiscal 2024, or $0.62 per share.", "✓✓"),
    ("Thrifty Buy posted net income of $74.4 million in fiscal 2024, or $0.62 per share.", "✗✗"),
    ("Thrifty Buy had an operating loss of $96 million in fiscal 2024, versus a profit of $294 million.", "✓✓"),
    ("Tarnwick lost $1,170 million in 2024.", "✗"),
    ("Tarnwick's revenue fell 14% in 2024.", "✗"),
    ("Thrifty Buy's revenue slipped 2% in fiscal 2024.", "✓"),
    ("Thrifty Buy's revenue decreased $200 million, or 2.0%, in fiscal 2024.", "✓✓"),
    ("Tarnwick used $600 million of cash in investing activities in 2024.", "✓"),
    ("Quillmere's provision for credit losses was $180 million in 2024.", "✓"),
    ("Selbourne's loss ratio was 65% in 2024.", "✓"),
]
SEVERAL_FIGURES = [
    ("In 2024 Tarnwick's revenue was $8.0bn (2023: $7.0bn), and its net margin reached 14.6%.", "✓✓✓"),
    ("Tarnwick's Q2 2025 sales of $2.21bn were 14% above last year's $1.94bn.", "✓✓✓"),
    ("Tarnwick's Q2 2025 sales of $2.21bn were 14% below last year's $1.94bn.", "✓✗✓"),
    ("Tarnwick's 2024 revenue of $8.0bn was 14% higher than in 2023, and net income increased by $323m.", "✓✓✓"),
    ("We note that Thrifty Buy's operating margin deteriorated to -1.0% in fiscal 2024 from 3.0%.", "✓✓"),
    ("Tarnwick's revenue was up 14% to $8.0 billion in 2024, from $7.0 billion.", "✓✓✓"),
    ("Tarnwick's revenue rose from $7.0 billion in 2023 to $8.0 billion in 2024.", "✓✓"),
    ("Tarnwick's revenue rose from $8.0 billion in 2023 to $7.0 billion in 2024.", "✗✗"),
    ("In 2024 Tarnwick's revenue rose $1.0 billion to $8.0 billion, driven by strong demand for fasteners.", "✓✓"),
    ("Tarnwick earned $1,170 million on revenue of $8.0 billion in 2024.", "✓✓"),
    ("Tarnwick's 2024 net income was $1,170m, or $2.85 per diluted share, against $847m, or $2.04 a share.", "✓✓✓✓"),
    ("Tarnwick spent $560 million on research and development and $550 million on capex in 2024.", "✓✓"),
    ("Tarnwick's 2024 R&D was $560 million, or 7% of revenue, versus 7.2% in 2022.", "✓✓✓"),
    ("Tarnwick's gross margin expanded 260 bps to 40.0% in 2024.", "✓✓"),
    ("Tarnwick's gross margin rose 2.6 points to 40.0% in 2024 from 37.4%.", "✓✓✓"),
    ("Tarnwick's 2024 operating income was $1.6 billion, a 20% margin.", "✓✓"),
    ("Tarnwick's revenue grew 14% in 2024, compared with 12% in 2023.", "✓✓"),
    ("Tarnwick's revenue of $8.0 billion in 2024 was up 28% from 2022.", "✓✓"),
    ("Tarnwick's Q2 2025 revenue was $2.21 billion, up 6% sequentially and up 14% year over year.", "✓✓✓"),
    ("Tarnwick's Q2 2025 revenue was $2.21 billion, up 6% from $2.08 billion in Q1.", "✓✓✓"),
    ("Tarnwick's 2024 revenue was $8.0 billion, of which $2.7 billion came from Europe.", "✓✓"),
    ("Europe accounted for 34% of Tarnwick's revenue in 2024.", "✓"),
    ("Tarnwick's Fasteners revenue was $3.0 billion in 2024 and operating income was $450 million.", "✓✓"),
    ("Tarnwick's 2024 net income was $1,170 million, versus $680 million at Quillmere.", "✓✓"),
]
RESPECTIVELY = [
    ("For the three and six months ended June 30, 2025, Tarnwick's revenue was $2.21bn and $4.29bn.", "✓✓"),
    ("Tarnwick's 2024 revenue was $8.0 billion and $7.0 billion, respectively.", "??"),
    ("Tarnwick's revenue was $8.0 billion and $7.0 billion in 2024 and 2023, respectively.", "✓✓"),
    ("Tarnwick's revenue was $7.0 billion and $8.0 billion in 2024 and 2023, respectively.", "✗✗"),
    ("For the six months ended June 30, 2025 and 2024, Tarnwick's capex was $305 million and $260 million.", "✓✓"),
    ("In 2024, Tarnwick's revenue and net income grew 14% and 38%, respectively.", "✓✓"),
    ("Tarnwick's Power Tools and Fasteners revenue was $5.0 billion and $3.0 billion in 2024, respectively.", "✓✓"),
    ("Tarnwick and Quillmere had 2024 net income of $1,170 million and $680 million, respectively.", "✓✓"),
]
LAYOUT = [
    ("Tarnwick's 2024 capex was $550m. It expects capex of $640m in 2025. Net income was $1,170m.", "✓✓✓"),
    ("## Tarnwick, Q2 2025\n- Revenue: $2.21B (+14% YoY)\n- EPS: $0.86 vs $0.67\n• *Net income*: $384M", "✓✓✓✓✗"),
    ("Tarnwick FY2023 (in millions)\n1. Revenue: $7,000\n2. Diluted EPS: $2.04", "✓✓"),
    ("Tarnwick FY2024\nOperating income by segment:\n- Power Tools: $1,150m\n- Fasteners: $450m", "✓✓"),
    ("Tarnwick FY2024\nHighlights\nRevenue was $8.0bn.\nFasteners\nRevenue was $3.0bn.", "✓✓"),
    ("Tarnwick had a good 2023 for three reasons. Revenue was $7.0bn. Veldmark's revenue was €3.0bn.", "✓✓"),
    ("Tarnwick's Q2 2025 revenue was $2,210m. For the six months, revenue was $4,290m.", "✓✓"),
]
PERIODS = [
    ("Tarnwick's revenue was $4.29bn in H1 2025, and $2.21bn in the quarter ended June 30, 2025.", "✓✓"),
    ("Tarnwick's revenue was $8.0bn last year. Its revenue was $2.21bn last quarter.", "✓✓"),
    ("Tarnwick's revenue was $8.0bn last year. Net income was $1,170m.", "✓✓"),
    ("Tarnwick's revenue was $8.0bn in calendar 2024.", "✓"),
    ("Tarnwick's year to date revenue was $4.29bn.", "✓"),
    ("Tarnwick's Q2 2025 revenue was $2.21bn. A year earlier it was $1.94bn.", "✓✓"),
]
NEVER_CONFIRMED = [
    ("Tarnwick's 2025 capex was $640 million.", "?"),
    ("Tarnwick's 2024 revenue forecast was $8.0 billion.", "?"),
    ("Tarnwick's revenue since 2020 was $8.0 billion.", "?"),
    ("Tarnwick FY2024\nRevenue in May was $8.0 billion.", "?"),
    ("Tarnwick's 2024 revenue from Quillmere was $8.0 billion.", "?"),
    ("Tarnwick's 2024 adjusted net income was $1,170 million.", "?"),
    ("Tarnwick's 2024 net income was $1,170 million. Excluding one-offs, net income was $1,170 million.", "✓?"),
    ("Tarnwick's 2024 revenue rose 14% in constant currency to $8.0 billion.", "??"),
    ("Tarnwick's 2024 revenue was $8.0 billion including its joint ventures.", "?"),
    ("Tarnwick's 2024 revenue was $8.0 billion per store.", "?"),
    ("Tarnwick's 2024 adjusted EPS was $2.85 and its net income $1,170 million.", "?✓"),
    ("Tarnwick's 2024 net income was $1,170 million, or $2.85 per basic share.", "✓✗"),
    ("Tarnwick's 2024 revenue in Japan was $8.0 billion.", "?"),
    ("Tarnwick's 2024 revenue was $8.0 billion, excluding acquisitions, and net income was $1,170 million.", "?✓"),
    ("Tarnwick's 2024 revenue did not reach $8.0 billion.", "?"),
    ("Tarnwick's 2024 revenue was $8.0 billion. Caterpillar's revenue was $8.0 billion.", "✓?"),
    ("Tarnwick's 2024 revenue was $8.0 billion. Zorblax's revenue was $8.0 billion.", "✓?"),
    ("Tarnwick's 2019 revenue was $8.0 billion.", "?"),
    ("Revenue was $8.0 billion in 2024.", "?"),
]


def marks(answer):
    return "".join(line.text[0] for line in answer.lines[1:])


@pytest.mark.parametrize(
    ("draft", "expected"), [*ROUNDING, *SIGNS, *SEVERAL_FIGURES, *RESPECTIVELY, *LAYOUT, *PERIODS, *NEVER_CONFIRMED]
)
def test_each_figure_is_marked(analyst, draft, expected):
    answer = analyst.check(draft)
    assert marks(answer) == expected, answer_text(answer)


@pytest.mark.parametrize(
    ("draft", "right", "slip"),
    [
        ("Tarnwick's 2024 revenue was $7.0 billion.", "$8,000 million", "the figure for FY2023"),
        ("Tarnwick's Q2 2025 revenue was $4.29 billion.", "$2,210 million", "the figure for H1 FY2025"),
        ("Tarnwick's 2024 revenue was $8.0 million.", "$8,000 million", "out by a thousand times"),
        ("Tarnwick's 2024 operating income was $1,670 million.", "$1,600 million", "adjusted figure"),
        ("Harrowgate's 2023 revenue was $1,500 million.", "$1,440 million", "as first reported"),
        ("Veldmark's 2024 revenue was $3,450 million.", "€3,450 million", "reported in EUR"),
        ("Thrifty Buy's fiscal 2024 EPS was $0.62.", "-$0.62", "sign"),
    ],
)
def test_contradiction_gives_the_cited_figure_and_the_likely_slip(analyst, draft, right, slip):
    answer = analyst.check(draft)
    line = answer.lines[1]
    assert line.text.startswith("✗") and right in line.text and slip in line.text
    assert re.search(r"[\d.,]+", right)[0] in answer.citations[line.citations[0]].quote


def test_reply_leads_with_the_tally_and_keeps_the_warnings(analyst):
    answer = analyst.check("Tarnwick's Q2 2025 revenue was $2.21bn, net income was $1bn and backlog was $3bn.")
    assert answer.lines[0].text == "1 confirmed, 1 contradicted, 1 not in the library"
    assert [warning.kind for warning in answer.warnings] == ["unaudited"]


@pytest.mark.parametrize(
    "draft",
    ["Tarnwick had a good 2024.", "Revenue was $5. " * LONGEST_DRAFT, "$5 " * LONGEST_SENTENCE],
    ids=["no figures", "long draft", "long sentence"],
)
def test_draft_without_figures_or_too_long_is_refused(analyst, draft):
    assert analyst.check(draft).status is Status.REFUSED


def test_figures_past_the_limit_are_said_to_be_unchecked(analyst):
    answer = analyst.check("Tarnwick's 2024 revenue was $8.0 billion. " * (MOST_CLAIMS + 2))
    assert len(answer.figures) == MOST_CLAIMS
    assert f"Only the first {MOST_CLAIMS}" in answer.lines[-1].text


PIECES = (
    "Tarnwick|Veldmark|revenue|net loss|margin|$8.0 billion|0%|14%|$0 per share|5-7%|30 bps|21,400|up|from|to"
    "|and|or|,|.|\n- |of|about|over|respectively|2024|Q1|February 30|a year ago|six months|sequentially|(in millions)"
)


@settings(max_examples=80)
@given(st.text() | st.lists(st.sampled_from(PIECES.split("|")), max_size=14).map(" ".join))
def test_any_draft_gets_a_reply_in_which_every_confirmation_is_cited(analyst, draft):
    assert all(line.citations for line in analyst.check(draft).lines if line.text.startswith("✓"))
