import pytest

from corpus.model.document import Document, Form, Identity, Origin


@pytest.mark.parametrize(
    ("form", "given", "shown"),
    [
        (Form.ANNUAL, "https://x.example/ir/2024/report.pdf", "https://x.example/ir/2024/report.pdf"),
        (Form.ANNUAL, "https://x.example/report.pdf?sv=1&sig=abc#key=1", "https://x.example/report.pdf"),
        (Form.ANNUAL, "https://x.example/report.pdf;jsessionid=abc", "https://x.example/report.pdf"),
        (Form.ANNUAL, "https://x.example/share/9fK2mQ7xLp04ZtRw/report.pdf", "https://x.example"),
        (Form.ANNUAL, "https://x.example/files/9fK2mQ7xLp04ZtRw", "https://x.example/files/9fK2mQ7xLp04ZtRw"),
        (Form.DECK, "https://x.example/000000000124000001/ex.htm", "https://x.example/000000000124000001/ex.htm"),
        (Form.NEWS, "https://x.example/story", "https://x.example/story"),
        (Form.NEWS, "https://x.example/story?n=1&gift=abc", None),
    ],
)
def test_a_document_keeps_no_address_that_opens_more_than_itself(form, given, shown):
    assert Document("id", "hash", "text/html", Identity(form), Origin("a", frozenset(), given)).origin.url == shown
