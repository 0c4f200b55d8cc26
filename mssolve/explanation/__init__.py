"""Why a cell is safe or a mine: in words for a player, and as formulas for other solvers."""

from mssolve.explanation.answers import Explanation, Hint, explanation_document
from mssolve.explanation.certificates import Certificate, certify
from mssolve.explanation.formulas import export
from mssolve.explanation.questions import explain, hint

__all__ = [
    "Certificate",
    "Explanation",
    "Hint",
    "certify",
    "explain",
    "explanation_document",
    "export",
    "hint",
]
