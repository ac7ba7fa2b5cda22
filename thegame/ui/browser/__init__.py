"""The one way to the browser's address and its downloads, and for its events to reach Python."""

from thegame.ui.browser.events import Event, Hello
from thegame.ui.browser.widget import BROWSER_JS, Address, Browser

__all__ = ["BROWSER_JS", "Address", "Browser", "Event", "Hello"]
