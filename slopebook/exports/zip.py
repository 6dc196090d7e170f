"""The site, with index.html at the top of the archive."""

from slopebook import site
from slopebook.exports.archive import archive
from slopebook.exports.order import Order


def write(order: Order) -> bytes:
    return archive(site.files(order.course))
