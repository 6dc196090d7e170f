"""The course in other forms, one format to a file."""

FORMATS = {
    name: f"slopebook.exports.{name}:write" for name in ("zip", "html", "pdf", "epub", "xlsx", "scorm", "moodle", "qti")
}
