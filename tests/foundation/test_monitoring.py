import logging

from prometheus_client.parser import text_string_to_metric_families

from kernelwatch_app.foundation.logs import RedactingFormatter
from kernelwatch_app.foundation.settings import Settings
from tests.support.runs import post, result


def test_metrics_count_requests_by_route_and_describe_the_queue(server):
    post(server, 1, result(1, "other"))
    server.api.post("/jobs", json={"operation": "gemv"}).raise_for_status()
    for missing in (98, 99):
        server.api.get(f"/runs/{missing}")

    families = text_string_to_metric_families(server.api.get(f"{server.url}/metrics").text)

    found = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert found["kernelwatch_requests_total", "GET", "/api/v1/runs/{run_id}", "404"] == 2
    assert found["kernelwatch_series",] == 2
    assert found["kernelwatch_tasks_queued",] == 1
    assert found["kernelwatch_workers_online",] == 0


def test_probes_need_no_token_and_answer_under_any_name(start_server):
    server = start_server(allowed_hosts="perf.example")

    for method in ("GET", "HEAD"):
        for path in ("/healthz", "/readyz"):
            reply = server.http().request(method, server.url + path, headers={"Host": "pod-7"})
            assert reply.status_code == 200


def test_the_log_says_who_wrote_and_holds_no_token_or_forged_line(server, caplog):
    caplog.set_level(logging.DEBUG, "kernelwatch_app")
    token = server.api.post("/tokens", json={"name": "ci", "role": "submit"}).json()["token"]

    server.http(token).post("/runs", json={"testbed": "bench"}, params={"token": token})
    server.http("a-wrong-secret").get("/runs/%0AERROR")

    assert "POST /api/v1/runs 201" in caplog.text
    assert "by 'ci'" in caplog.text
    assert not any(text in caplog.text for text in (token, "a-wrong-secret", "\nERROR"))


def test_a_secret_that_reaches_the_log_is_blanked():
    message = f"postgresql://me:p@ss@db/x kw_{'a' * 43} chosen-by-hand"
    formatter = RedactingFormatter(Settings(admin_token="chosen-by-hand"))

    line = formatter.format(logging.makeLogRecord({"msg": message}))

    assert line.endswith("postgresql://***@db/x *** ***")
