"""The host's settings, as people really save them."""

import json
import logging
import socket
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Config, ConfigError
from bot.discord.entry import DISCORD, sharding
from bot.hosting import doctor, health, platforms, settings
from bot.hosting.logs import Formatter
from bot.slack import http_mode, tokens
from bot.slack.entry import HTTP_SECRETS
from tests.support import processes

CLEAN = "SLACK_BOT_TOKEN=xoxb-1\nTEABOT_ZONE=Europe/London\n"


def load(tmp_path, content, environ=None):
    path = tmp_path / ".env"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return settings.load(environ or {}, path)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        "export SLACK_BOT_TOKEN = 'xoxb-1'  # ours\n\n  teabot_zone=london",
        "SLACK_BOT_TOKEN=“xoxb-1”\nTEABOT_ZONE=\u00a0Europe/London\u200b",
        "SLACK_BOT_TOKEN=\nDISCORD_TOKEN= # none yet\n" + CLEAN,
    ],
)
def test_a_settings_file_reads_the_same_however_it_was_saved(tmp_path, content):
    loaded = load(tmp_path, content)
    assert (loaded.token("SLACK_BOT_TOKEN"), loaded.zone) == ("xoxb-1", "Europe/London")
    assert not DISCORD.is_wanted(loaded)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n\nxoxb-secret\n", "line 3: write each setting as NAME=value"),
        ("SLACK_BOT_TOKEN: xoxb-secret", "line 1: write each setting"),
        ('SLACK_BOT_TOKEN="xoxb-secret\nTEABOT_ZONE="UTC"', "line 1"),
        ("DISCORD_TOKEN=secret\nDISCORD_TOKEN=other", "line 2: DISCORD_TOKEN is set twice"),
        ("A=1\nset SLACK_BOT_TOKEN=xoxb-secret", "line 2: write each setting"),
        ('# ours\r\n\r\n$env:SLACK_BOT_TOKEN = "xoxb-secret"', "line 3: write each setting"),
        ('"SLACK_BOT_TOKEN=xoxb-secret"', "line 1: write each setting"),
        ("SLACK_BOT_TOKEN\u200b=xoxb-secret", "line 1: write each setting"),
        (r'TEABOT_DATA="C:\secret\tea"', "line 1: TEABOT_DATA has .* a backslash"),
        ("#" * 2_000_000, "over 1 MB"),
    ],
    ids=range(10),
)
def test_a_fault_names_its_line_and_never_the_value(tmp_path, content, cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        load(tmp_path, content)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_script_is_read_from_unicode(tmp_path, encoding):
    loaded = load(tmp_path, "TEABOT_DATA=/srv/чай/żółć/お茶\r\n".encode(encoding))
    assert loaded.data.as_posix() == "/srv/чай/żółć/お茶"


@pytest.mark.parametrize(
    "content",
    [
        "TEABOT_DATA=/srv/чай".encode("cp1251"),
        "TEABOT_DATA=/srv/żółć".encode("cp1250"),
        "TEABOT_DATA=/srv/お茶".encode("shift_jis"),
        "TEABOT_DATA=/srv/thé".encode("cp1252"),
        CLEAN.encode() + "TEABOT_DATA=/srv/tea".encode("utf-16-le"),
        CLEAN.encode("utf-16")[:-1],
    ],
)
def test_a_file_that_is_not_unicode_is_refused(tmp_path, content):
    with pytest.raises(ConfigError, match=r"\.env is not Unicode text, so save it as UTF-8"):
        load(tmp_path, content)


def test_the_environment_outranks_the_file_and_a_slip_is_pointed_out(tmp_path):
    loaded = load(tmp_path, CLEAN + "DISCORD_BOT_TOKEN=x", {"TEABOT_ZONE": "Oslo"})
    assert loaded.zone == "Europe/Oslo"
    assert "Did you mean DISCORD_TOKEN?" in loaded.strays[0]


@pytest.mark.parametrize("quote", ["", "'"])
@pytest.mark.parametrize("path", [r"C:\tea\new", "/home/o’brien/my\u00a0tea"])
def test_a_path_is_kept_as_it_is_written(tmp_path, path, quote):
    assert str(load(tmp_path, f"TEABOT_DATA={quote}{path}{quote}").data) == path


@pytest.mark.parametrize(
    ("content", "environ"),
    [
        ("TEABOT_DATA=${HOME}/tea", {}),
        ('base=${HOME}\nTEABOT_DATA="${base}/tea"', {}),
        ("HOME=/elsewhere\nTEABOT_DATA=${HOME}/tea", {}),
        ("TEABOT_DATA=${UNSET:-/home/ann}/tea\nNOT_OURS=${UNSET}", {}),
        ("", {"TEABOT_DATA": "${HOME}/tea"}),
    ],
)
def test_a_variable_is_filled_in(tmp_path, content, environ):
    loaded = load(tmp_path, content, {"HOME": "/home/ann"} | environ)
    assert loaded.data.as_posix() == "/home/ann/tea"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("${UNSET}/tea", r"uses \$\{UNSET\}, which is not set"),
        ("${EMPTY}/tea", r"uses \$\{EMPTY\}, which is not set"),
        ("$HOME/tea", "with braces"),
        ("${HOME/tea", "with braces"),
        (r"%APPDATA%\tea", "with braces"),
        ("~tea/data", "~tea is nobody's home"),
    ],
)
def test_no_data_folder_is_named_after_a_variable(tmp_path, written, cause):
    with pytest.raises(ConfigError, match=f"TEABOT_DATA.*{cause}"):
        load(tmp_path, f"TEABOT_DATA={written}", {"HOME": "/home/ann", "EMPTY": ""})
    assert settings.load({}, tmp_path / ".env", tmp_path).data == tmp_path


@pytest.mark.parametrize("secret", ["a$HOME", "a${HOME}b", "${UNSET}", "a$$b$"])
def test_a_secret_is_never_altered(tmp_path, secret):
    environ = {"HOME": "/home/ann", "DISCORD_TOKEN": secret}
    loaded = load(tmp_path, f"SLACK_SIGNING_SECRET={secret}", environ)
    assert loaded.get("SLACK_SIGNING_SECRET") == loaded.get("DISCORD_TOKEN") == secret


@given(st.binary(max_size=60) | st.text("AB_=\"' #\n\\$", max_size=40).map(str.encode))
def test_any_file_is_read_or_refused(tmp_path, content):
    try:
        assert set(load(tmp_path, content).values) == set(settings.names())
    except ConfigError as refusal:
        assert ".env" in str(refusal)


@pytest.mark.parametrize(
    ("ids", "meant"), [("", None), ("2", [2]), ("0, 1", [0, 1]), ("[1 – 3]", [1, 2, 3])]
)
def test_shard_ids(tmp_path, ids, meant):
    given = Config(tmp_path, {"DISCORD_SHARD_COUNT": "4", "DISCORD_SHARD_IDS": ids})
    assert sharding(given) == (4, meant)


@pytest.mark.parametrize(("count", "ids"), [("", "0"), ("4", "4"), ("4", "3-1"), ("0", "")])
def test_bad_shards_name_the_setting(tmp_path, count, ids):
    with pytest.raises(ConfigError, match="DISCORD_SHARD_"):
        sharding(Config(tmp_path, {"DISCORD_SHARD_COUNT": count, "DISCORD_SHARD_IDS": ids}))


@pytest.mark.parametrize("as_json", [True, False])
def test_a_log_line_is_one_line_with_no_secret_in_it(tmp_path, as_json):
    secrets = ["our-signing-secret", "xoxb-12-ab", "xapp-1-ab", "wss://wss.example/?ticket=1"]
    secrets.append(f"{'A' * 26}.{'B' * 6}.{'C' * 38}")
    said = " ".join(secrets) + "\nerror: a forged line"
    record = logging.makeLogRecord({"name": "teabot", "msg": said, "why": said})
    formatter = Formatter(Config(tmp_path, {"SLACK_SIGNING_SECRET": secrets[0]}), as_json=as_json)
    (line,) = formatter.format(record).splitlines()
    assert line.count("[secret]") == 10 and not any(each in line for each in secrets)
    assert not as_json or json.loads(line)["why"].endswith("a forged line")


def test_an_unknown_name_is_named(tmp_path):
    (env := tmp_path / ".env").write_text("TEABOT_ZONE=Europe/London\nTEABOT_COLOUR=red\n")
    loaded = settings.load({"TEABOT_ZOME": "UTC"}, env)
    assert loaded.zone == "Europe/London"
    assert "TEABOT_COLOUR" in loaded.strays[0] and "Did you mean TEABOT_ZONE" in loaded.strays[1]
    assert settings.load({"TEABOT_ZONE": "GMT"}, tmp_path / "none").zone == "GMT"


@pytest.mark.parametrize("written", [r'"\\nas\share"', r"'\\nas\share'", "“/srv/tea #1”"])
def test_a_folder_that_would_be_read_as_another_is_refused(tmp_path, written):
    with pytest.raises(ConfigError, match="line 1: TEABOT_DATA"):
        load(tmp_path, f"TEABOT_DATA={written}")


# Of the shapes that the platforms give out. The last is the tail of one, from a short selection.
TOKENS = [
    "xoxb-1234567890-9876543210-" + "aB3d" * 6,
    "xapp-1-A012BC3DE4F-1234567890-" + "9f" * 32,
    f"{'MTa2' * 6}.Gh_k-9.{'q-X_7' * 7}",
    "5e0c" * 8,
    "aB3d" * 6,
]
NOT_SECRETS = sorted({*settings.names()} - {*platforms.secret_names()})


def shows_any_of(token, said):
    return any(token[at : at + 8].lower() in said.lower() for at in range(len(token) - 7))


@pytest.mark.parametrize("name", NOT_SECRETS)
@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
def test_a_token_on_the_wrong_line_is_refused_and_not_shown(tmp_path, name, token):
    for written in (token, f"'Bot {token}'", f"127.0.0.1{token}", f"~{token}", f"${{{token}}}"):
        for content, environ in ((f"{name}={written}", {}), ("", {name: written})):
            with pytest.raises(ConfigError, match=f"{name} seems to hold a token") as refusal:
                load(tmp_path, content, environ)
            assert not shows_any_of(token, str(refusal.value))


@pytest.mark.parametrize("name", NOT_SECRETS)
@pytest.mark.parametrize(
    "pasted", [*TOKENS[:3], "our-own-secret", "${SLACK_SIGNING_SECRET}", "SLACK_CLIENT_SECRET=5e0c"]
)
def test_a_token_at_the_end_of_a_path_or_an_address_is_refused(tmp_path, name, pasted):
    with pytest.raises(ConfigError, match=f"{name} seems to hold a token"):
        load(tmp_path, f"SLACK_SIGNING_SECRET=our-own-secret\n{name}=https://a.test/tea{pasted}")


@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
def test_a_token_is_not_shown_as_a_name_or_as_a_services_folder(tmp_path, token):
    (stray,) = load(tmp_path, f"TEABOT_ZONE{token}=UTC").strays
    assert "not a setting" in stray and not shows_any_of(token, stray)
    with pytest.raises(ConfigError, match="TEABOT_DATA seems to hold a token"):
        settings.load({}, tmp_path / "none", Path(token))


@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
def test_a_token_is_not_published_as_slacks_client_id(tmp_path, token):
    given = dict.fromkeys(HTTP_SECRETS, "1.2") | {"SLACK_CLIENT_ID": token}
    with pytest.raises(ConfigError, match="SLACK_CLIENT_ID seems to hold a token"):
        http_mode.credentials(Config(tmp_path, given))


@pytest.mark.parametrize("folder", ["/srv/xapp-data", f"/var/lib/volumes/{'9f' * 32}/_data", "tea"])
def test_a_folder_is_not_taken_for_a_token(tmp_path, folder):
    assert load(tmp_path, f"TEABOT_DATA={folder}").data == Path(folder)


@pytest.mark.parametrize("name", sorted({*NOT_SECRETS} - {"TEABOT_DATA", "TEABOT_DECK"}))
def test_no_fault_quotes_a_setting_but_a_path(tmp_path, name):
    """A secret may have a shape that we do not know."""
    shards = {"DISCORD_SHARD_COUNT": "4"}
    config = Config(tmp_path, shards | {name: (secret := "open..sesame")})
    with pytest.raises(ConfigError, match=name) as refusal:
        config.one_of("TEABOT_LOG_LEVEL", "info"), config.one_of("TEABOT_LOG_FORMAT", "auto")
        sharding(config), http_mode.address(config), tokens.api_url(config)
        doctor._settings(config, tmp_path / ".env"), config.backups
    assert not shows_any_of(secret, str(refusal.value))


async def test_a_port_that_is_taken_names_its_settings_and_not_the_host(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        given = {"TEABOT_HEALTH_HOST": "127.1", "TEABOT_HEALTH_PORT": str(taken.getsockname()[1])}
        with pytest.raises(ConfigError, match="HOST and TEABOT_HEALTH_PORT") as refusal:
            await health.serve(Config(tmp_path, given), None, dict)
    assert "127.1" not in str(refusal.value)


def test_doctor_shows_nothing_of_a_misplaced_token(tmp_path):
    (tmp_path / ".env").write_text(f"TEABOT_HEALTH_PORT={TOKENS[0]}")
    done = processes.teabot(tmp_path, "doctor")
    assert done.returncode == 1 and "TEABOT_HEALTH_PORT seems to hold a token" in done.stderr
    assert not shows_any_of(TOKENS[0], done.stdout + done.stderr)
