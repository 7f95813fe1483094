/** For a page that answers a POST. Reloading it, or going back to it, then asks for the page and sends nothing again. */

history.replaceState(null, "", location.href);
