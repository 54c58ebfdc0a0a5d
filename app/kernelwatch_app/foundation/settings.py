"""The server's settings. Each is also a variable, as `KERNELWATCH_PORT`."""

from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote, urlsplit

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kernelwatch.broker_url import checked_broker_url
from kernelwatch.errors import InvalidInputError
from kernelwatch.local_server import default_data_folder


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KERNELWATCH_", env_ignore_empty=True, allow_inf_nan=False
    )

    data: Path = Field(default_factory=default_data_folder)
    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    public_url: str | None = None
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    admin_token: SecretStr | None = None
    worker_token: SecretStr | None = None
    public_read: bool = False
    allowed_hosts: Annotated[list[str], NoDecode] = []
    lease_seconds: float = Field(default=60, gt=0)
    max_queued_tasks: int = Field(default=10_000, gt=0)
    deliveries: bool = True
    max_body_mb: int = Field(default=64, gt=0)
    max_import_mb: int = Field(default=256, gt=0, le=256)
    keep_samples_days: float | None = Field(default=None, ge=0, le=36500)
    banner: str | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def public_path(self) -> str:
        """As `/kernelwatch`, or empty when the server has a host name to itself."""
        return unquote(urlsplit(self.public_url or "").path)

    @property
    def public_origin(self) -> str | None:
        return self.public_url and "://".join(urlsplit(self.public_url)[:2])

    @field_validator("data")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is not None and not url.startswith(("http://", "https://")):
            raise ValueError("must start with http:// or https://")
        return url and url.rstrip("/")

    @field_validator("broker_url")
    @classmethod
    def _redis_address(cls, url: str | None) -> str | None:
        return checked_broker_url(url)

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _comma_separated(cls, hosts: object) -> object:
        return hosts.lower().replace(",", " ").split() if isinstance(hosts, str) else hosts


def load_settings(**flags: Any) -> Settings:
    """Flags that are not None, over variables, over defaults."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidInputError(f"KERNELWATCH_{first['loc'][0]}".upper(), first["msg"]) from None
