"""The page's content security policy: it loads nothing from another origin, and runs no text as code."""

from base64 import b64encode
from hashlib import sha256

from winegraph import card

_CARD_STYLE = b64encode(sha256(card.STYLE.encode()).digest()).decode()
"""A card that the page opens for printing comes under the page's policy, which so has to name the card's style."""

POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_CARD_STYLE}'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; require-trusted-types-for 'script'"
)
UNFRAMED = "frame-ancestors 'none'"
"""Only a header can add this, and not a tag in the page."""
