from simadvisor.support.terminal import plain


def test_escape_codes_are_spelt_out():
    assert plain("a\x1b[2J\u202eé\n") == "a\\x1b[2J\\u202eé\\n"
