"""Redis over TLS, and brokers that are not supported."""

from contextlib import closing

import pytest

from kernelwatch import KernelwatchError
from kernelwatch_app.foundation.settings import load_settings
from kernelwatch_app.jobs.queue.broker import Broker, BrokerError
from kernelwatch_worker.consumer import Consumer
from tests.support.certificates import make_certificate
from tests.support.programs import free_port
from tests.support.redis_server import RedisServer


def publish(url):
    with closing(Broker(load_settings(broker_url=url).broker_url)) as broker:
        broker.publish("queue", 1)


@pytest.mark.parametrize("name", ["IP:127.0.0.1", "DNS:another.example"])
def test_redis_must_show_a_trusted_certificate_for_its_own_name(tmp_path, name):
    certificate, key = make_certificate(tmp_path, name)
    port = free_port()
    options = ["--tls-port", str(port), "--tls-auth-clients", "no"]
    url = f"rediss://127.0.0.1:{port}/0"
    with RedisServer(*options, "--tls-cert-file", certificate, "--tls-key-file", key):
        with pytest.raises(BrokerError, match="CERTIFICATE_VERIFY_FAILED"):
            publish(url)
        publish(f"{url}?ssl_cert_reqs=CERT_NONE")
        if name.startswith("IP"):
            publish(f"{url}?ssl_ca_certs={certificate}")
        else:
            with pytest.raises(BrokerError, match="mismatch"):
                publish(f"{url}?ssl_ca_certs={certificate}")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sentinel://:hunter2@a:26379;sentinel://b:26379", "Sentinel is not supported"),
        ("amqp://me:hunter2@host", "like redis://"),
        ("redis://:hunter2@host:port", "like redis://"),
        ("rediss://:hunter2@host?ssl_cert_reqs=maybe", "ssl_cert_reqs must be"),
    ],
)
def test_server_and_worker_refuse_an_unusable_url_as_they_start(url, cause):
    for start in (lambda: load_settings(broker_url=url), lambda: Consumer(url, print)):
        with pytest.raises(KernelwatchError, match=f"KERNELWATCH_BROKER_URL: .*{cause}") as error:
            start()
        assert "hunter2" not in str(error.value)
