"""Android's binary XML, through androguard."""

from androguard.core.axml import AXMLPrinter
from loguru import logger
from lxml import etree

ANDROID = "{http://schemas.android.com/apk/res/android}"

logger.disable("androguard")


def parse_xml(data: bytes) -> etree._Element | None:
    """The root element, or None if `data` is not valid binary XML."""
    try:
        printer = AXMLPrinter(data)
    except Exception:  # androguard has no one exception for bad input.
        return None
    root: etree._Element | None = printer.get_xml_obj()
    return root if printer.is_valid() else None
