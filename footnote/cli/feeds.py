"""`feeds add`, `list`, `remove` and `poll`."""

from typing import Annotated

import typer

from corpus.model.errors import InputError
from footnote.cli.documents import NoEmbed
from footnote.cli.terminal import open_services, say, show

app = typer.Typer(help="Follow RSS and Atom feeds.", no_args_is_help=True, rich_markup_mode=None)

Url = Annotated[str, typer.Argument(metavar="URL", show_default=False)]


@app.command()
def add(url: Url) -> None:
    """Subscribe to a feed, and take its present stories."""
    from footnote.cli.ingesting import ingest_items

    with open_services() as services:
        items = services.sources.subscribe(url)
        say("Subscribed. A running worker polls it; so does `footnote feeds poll`.")
        raise typer.Exit(0 if ingest_items(services, items) else 1)


@app.command("list")
def list_feeds() -> None:
    """Show the subscriptions, and how each last fared."""
    with open_services() as services:
        feeds = services.sources.subscriptions()
    for feed in feeds:
        polled = f"polled {feed.polled_at:%Y-%m-%d %H:%M} UTC" if feed.polled_at else "not polled yet"
        show(f"{feed.url}  {polled}  {feed.problem or 'ok'}")
    if not feeds:
        say("There are no subscriptions. Add one with `footnote feeds add URL`.")


@app.command()
def remove(url: Url) -> None:
    """End a subscription. Its stories stay in the library."""
    with open_services() as services:
        if not services.sources.unsubscribe(url):
            raise InputError("There is no such subscription. See `footnote feeds list`.")
    say("Unsubscribed.")


@app.command()
def poll(no_embed: NoEmbed = False) -> None:
    """Take the new stories of every feed now."""
    from footnote.cli.ingesting import catch_up, ingest_items

    with open_services() as services:
        all_taken = ingest_items(services, services.sources.poll_feeds())
        catch_up(services, embedding=not no_embed)
    raise typer.Exit(0 if all_taken else 1)
