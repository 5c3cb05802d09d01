"""How often the new text of a reply is the expected one, in a folder of samples."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from draftwell.output import say
from pipeline.mail.message import readable_part
from pipeline.mail.new_text import new_text
from pipeline.mail.parse import parse_mail


def found_in(sample: Path, subject: str) -> str:
    """The new text of a body in UTF-8: HTML if the file is named so, else plain text."""
    kind = "html" if sample.suffix == ".html" else "plain"
    headers = f"From: ana@example.com\nSubject: {subject}\nContent-Type: text/{kind}; charset=utf-8\n\n"
    mail = readable_part(parse_mail(headers.encode() + sample.read_bytes()))
    return new_text(mail.text, mail.subject)


def main(
    folder: Annotated[Path, typer.Argument(help="Bodies in emails/, and their new text by the same name in trimmed/.")],
    subject: Annotated[str, typer.Option(metavar="TEXT", help="The subject that each is given.")] = "Re: Sample",
) -> None:
    """Count the samples whose new text is the expected one, white space aside."""
    samples = sorted(path for path in folder.glob("emails/*") if path.is_file())
    if not samples:
        raise typer.BadParameter(f"There are no samples in {folder / 'emails'}.")
    if missing := [sample.name for sample in samples if not (folder / "trimmed" / sample.name).is_file()]:
        raise typer.BadParameter(f"{folder / 'trimmed'} lacks {', '.join(missing)}.")
    right = losing = 0
    for sample in samples:
        found = found_in(sample, subject).split()
        expected = (folder / "trimmed" / sample.name).read_text("utf-8-sig", errors="replace").split()
        lost, extra = (Counter(expected) - Counter(found)).total(), (Counter(found) - Counter(expected)).total()
        right, losing = right + (found == expected), losing + bool(lost)
        if found != expected:
            say(f"  {sample.name:<44}{lost:>5} lost{extra:>6} extra")
    say(f"{right} of {len(samples)} ({right / len(samples):.0%}) have the expected new text.", style="bold")
    say(f"{losing} of {len(samples)} lose an expected word.")


if __name__ == "__main__":
    typer.run(main)
