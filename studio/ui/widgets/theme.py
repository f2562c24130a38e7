"""The studio's colours, typeface and icons."""

from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from studio.foundation.paths import FONTS, RESOURCES

_COLOURS = {
    "ground": "#101218",
    "well": "#14171e",
    "panel": "#1b1e27",
    "raised": "#252935",
    "line": "#323745",
    "faint": "#5d6578",
    "dim": "#98a0b3",
    "text": "#e4e7ef",
    "accent": "#6675f5",
    "chosen": "#343c70",
}
GROUND, WELL, PANEL, RAISED, LINE, FAINT, DIM, TEXT, ACCENT, CHOSEN = map(QColor, _COLOURS.values())
KEY, PLAYHEAD = QColor("#f5b841"), QColor("#ff6b6b")
CHANNELS = [QColor(name) for name in ("#8b98ff", "#4fd1a5", "#ff9466", "#e58bf0", "#5ccdf5")]


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def clear_pixmap(width: float, height: float, ratio: float = 1.0) -> QPixmap:
    """One to paint on, with `ratio` pixels to each unit."""
    picture = QPixmap(round(width * ratio), round(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


def faded(colour: QColor, alpha: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * alpha))


def font(pixels: int = 12, strong: bool = False) -> QFont:
    result = QFont("Inter")
    result.setPixelSize(pixels)
    result.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def apply(application: QApplication) -> None:
    for path in FONTS.glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    application.setStyle("Fusion")
    application.setFont(font())
    palette, role = QPalette(RAISED, PANEL), QPalette.ColorRole
    for which in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(which, TEXT)
        palette.setColor(QPalette.ColorGroup.Disabled, which, FAINT)
    for which, colour in (
        (role.Base, WELL),
        (role.AlternateBase, PANEL),
        (role.Highlight, ACCENT),
        (role.HighlightedText, TEXT),
        (role.PlaceholderText, FAINT),
        (role.Link, CHANNELS[0]),
    ):
        palette.setColor(which, colour)
    application.setPalette(palette)
    sheet = Template((RESOURCES / "theme.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(_COLOURS, icons=(RESOURCES / "icons").as_posix()))
    application.setWindowIcon(icon("app"))
