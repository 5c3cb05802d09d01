"""What programs and companies add below an author's words: signatures, notices, disclaimers."""

import re

_MAX_SIGNATURE_LINES = 30
_MAX_LINES_UNDER_BARE_DASHES = 10
_MAX_NOTICE_LENGTH = 3000

_RULE = re.compile(r"[-_=*#~+—–ᐧ \t]*")
_POSTSCRIPT_OR_FOOTNOTE = re.compile(r"P\.? ?[SD]\b|\[(?:\d|\*+)\]", re.IGNORECASE)
_DEVICES = (
    r"(?:i-?phon[eu]|ipad|ipod|android|samsung|galaxy|blackberry|huawei|xiaomi|pixel|outlook|yahoo|gmail|proton ?mail|"
    r"windows|airmail|mailbox|superhuman|spark|(?:smart|cell ?|tele)?phone|mobil|móvil|celular|cell\b|tablet)"
)
_SENT_FROM = re.compile(
    r"[(<\[ ]{0,3}(?:"
    r"(?:sent (?:from|via|with|by|using)|from my|envoyé (?:de|depuis|à partir de)|enviado (?:desde|do|de|a partir)|"
    r"inviato da|verzonden (?:met|vanaf)|verstuurd vanaf|sendt fra|skickat från|wysłane z|odesláno z|lähetetty|"
    rf"отправлено (?:с|из)|gesendet (?:von|mit)) (?:\S{{1,80}} ){{0,3}}{_DEVICES}.{{0,90}}|"
    rf"(?:trimis de pe|dikirim dari|đã gửi từ|надіслано з|στάλθηκε από) (?:\S{{1,12}} )?{_DEVICES}[^,]{{0,30}}|"
    r"(?:get|obtener|télécharger|obter o|ottieni) \[?outlook (?:for|para|pour|per) (?:ios|android|mac).{0,90}|"
    r"(?:\S{1,12} )?outlook \S{1,5} (?:ios|android)(?: \w{1,14})? ?<https://aka\.ms/\w{1,20}>(?: を入手)?|"
    r"(?-i:Sent (?:from|via|with) [A-Z]\w{1,20} ?<https?://[^\s/]{1,60}/?>)|"  # with a path, it may be the file
    r"(?:iphone|ipad)\S{1,8} (?:gönderildi|küldve)|ส่งจาก (?:iphone|ipad) ของฉัน|"
    r"(?-i:Sent from my [A-Z].{1,30}|[A-Z]\w+ from mobile)|(?:diese nachricht wurde )?von meinem .{1,60} gesendet\.?|"
    r"从我的.{1,20}发送|從我的.{1,20}傳送|发自我的.{1,20}|"
    r"(?:iphone|ipad|android.{0,9})から送信|나의 .{1,20}에서 보냄)",
    re.IGNORECASE,
)
_SENTENCE_GOES_ON = re.compile(
    r"\?(?: |$)|\b(?:but|because|and it|[a-z]+day|last|ago|account|address|so|then|to|is|was|your?)\b", re.IGNORECASE
)
_ARCHIVE_NOTICE = re.compile(
    r"\[\[alternative \S+ version deleted\]\]|-{3,20} ?(?:next part|próxima parte) ?-{3,20}|"
    r"An? .{1,60} was scrubbed\.\.\.|Se ha borrado .{1,60}\.\.\."
)
_NOTICE_DETAIL = re.compile(r"(?:Name|Nombre|Type|Tipo|Size|Tamaño|Desc|Descripción|URL|Url) {0,8}:|<?https?://\S+$")
_LIST_FOOTER = re.compile(
    r"mailing list|lista de (?:correo|distribución)|mailingliste|liste de diffusion", re.IGNORECASE
)
_ABOUT_THIS_MAIL = re.compile(
    r"\b(?:this|the information (?:contained )?in this|diese|ce|cet|este|esta|questo|questa|dit|deze) "
    r"(?:\w+ )?(?:e-?mail|message|communication|transmission|"
    r"nachricht|courriel|mensaje|correo|mensagem|messaggio|bericht)"
)
_TO_THE_WRONG_READER = re.compile(r"intended|recipient|addressee|adress|empfänger|destinat")
_LEGAL_TERMS = re.compile(
    r"confiden[tcz]|privileged|intended (?:only|solely|recipient)|prohibi|in error|vertraulich|irrtümlich|adressat|"
    r"destinata[ir]|p[oa]r err|riservat|vertrouwelijk|unauthori[sz]ed|addressee"
)


def without_footers(lines: list[str], *, opens_mail: bool, keep_questions: bool) -> list[str]:
    """One stretch of the author's lines, without what was added at its end. Greeting and sign-off stay.

    A mail does not open with its footer: if it seems to, the author typed there.
    """
    lines = _without_signature(_without_list_notices(lines), opens_mail, keep_questions)
    end = len(lines)
    while end:
        last = lines[end - 1].strip()
        if _RULE.fullmatch(last) or _is_device_notice(last, above=lines[end - 2] if end > 1 else ""):
            end -= 1
            continue
        start = end - 1
        while start and not _RULE.fullmatch(lines[start - 1]):
            start -= 1
        if (opens_mail and not start) or not _is_disclaimer(lines[start:end]):
            break
        end = start
    return lines[:end]


def _is_device_notice(line: str, above: str) -> bool:
    if not _SENT_FROM.fullmatch(line) or _SENTENCE_GOES_ON.search(line):
        return False
    return not (line[0].islower() and above.rstrip()[-1:].islower())  # the end of a wrapped sentence


def _without_list_notices(lines: list[str]) -> list[str]:
    kept = []
    in_notice = False
    for index, line in enumerate(lines):
        bare = line.strip()
        if bare.startswith("__") and len(lines) - index < 12:
            below = " ".join(lines[index + 1 : index + 5])
            if _LIST_FOOTER.search(below) and "/listinfo" in below:
                break
        in_notice = bool(_ARCHIVE_NOTICE.fullmatch(bare) or (in_notice and _NOTICE_DETAIL.match(bare)))
        if not in_notice:
            kept.append(line)
    return kept


def _without_signature(lines: list[str], opens_mail: bool, keep_questions: bool) -> list[str]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for position, index in enumerate(filled):
        line = lines[index]
        left = len(filled) - position - 1
        if (opens_mail and not position) or left > _MAX_SIGNATURE_LINES or line.strip() != "--":
            continue
        below = lines[index + 1 :]
        postscript = next((at for at, text in enumerate(below) if _POSTSCRIPT_OR_FOOTNOTE.match(text)), len(below))
        above = lines[filled[position - 1]].rstrip() if position else ""
        has_prose = any(map(_is_prose, below[:postscript]))
        if above.endswith((":", "：")) or (has_prose and position == 1 and above.endswith(",")):
            continue  # the author has yet to say it
        if keep_questions and any(map(_is_question, below[:postscript])):
            continue  # typed into the signature, or below it
        # Without its trailing space, the mark may be a divider that the author typed.
        is_divider = has_prose or left > _MAX_LINES_UNDER_BARE_DASHES or (position and lines[index - 1].strip())
        if line.endswith("--") and is_divider:
            continue
        return lines[:index] + below[postscript:]
    return lines


def _is_prose(line: str) -> bool:
    line = line.rstrip()
    return line.endswith(("?", "？", "。")) or (line.endswith((".", "!")) and sum(map(str.islower, line.split())) >= 3)


def _is_question(line: str) -> bool:
    line = line.rstrip()
    return line.endswith("？") or (line.endswith("?") and line[-2:-1].isalnum() and len(line.split()) > 3)


def _is_disclaimer(lines: list[str]) -> bool:
    paragraph = " ".join(lines).lower()
    if not 120 < len(paragraph) < _MAX_NOTICE_LENGTH or "? " in paragraph + " ":
        return False
    opening = " ".join(lines[:2]) if lines[0].isupper() else lines[0]  # not the author's line just above it
    is_legal = len(set(_LEGAL_TERMS.findall(paragraph))) >= 2 and _TO_THE_WRONG_READER.search(paragraph)
    return bool(is_legal and _ABOUT_THIS_MAIL.search(opening.lower(), 0, 100))
