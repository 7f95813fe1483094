from kabal_site.static_files import without_doc_comments


def test_a_served_script_loses_its_doc_comments_and_keeps_its_code_and_lines():
    source = b'/**\n * A file.\n */\n  /** @type {A} */ let a = "/** text */"; // Why.\n'
    assert without_doc_comments(source) == b'\n\n\n let a = "/** text */"; // Why.\n'
