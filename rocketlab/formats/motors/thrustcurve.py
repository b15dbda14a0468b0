"""A client for ThrustCurve.org's API. It is used only when the user asks for it."""

import base64
import hashlib
import json
import os
from typing import Any

from rocketlab import folders
from rocketlab.errors import BadInput
from rocketlab.formats.files import blaming, within_limit, write_whole
from rocketlab.formats.motors import catalogue
from rocketlab.formats.motors.curve_files import read_motors
from rocketlab.models.model_rocket.motor import Motor

ADDRESS = "https://www.thrustcurve.org"
RANKS = {"cert": 0, "mfr": 1, "user": 2}  # of a curve's source, most trusted first
MOST_RESULTS = 50


class ThrustCurve:
    """`address` defaults to ROCKETLAB_THRUSTCURVE_URL, or the real site. What is found is kept on disk."""

    def __init__(self, address: str | None = None, timeout: float = 10.0) -> None:
        address = address or os.environ.get("ROCKETLAB_THRUSTCURVE_URL") or ADDRESS
        self.address = address.rstrip("/")
        self.timeout = timeout

    def _fetch(self, url: str, request: dict[str, object]) -> tuple[int, bytes]:
        import httpx  # only those who go online need it

        content = b""
        try:
            with httpx.stream("POST", url, json=request, timeout=self.timeout) as response:
                for chunk in response.iter_bytes():
                    content = within_limit(content + chunk, "its answer is")
                return response.status_code, content
        except httpx.TimeoutException:
            raise BadInput(f"it did not answer within {self.timeout:g} s.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise BadInput(f"it could not be reached ({error}).") from None

    def _results(self, endpoint: str, **request: object) -> list[dict[str, Any]]:
        url = f"{self.address}/api/v1/{endpoint}.json"
        key = hashlib.sha256(json.dumps([url, request], sort_keys=True).encode()).hexdigest()
        kept = folders.home() / "thrustcurve" / f"{key[:32]}.json"
        if kept.is_file():
            return json.loads(kept.read_bytes())
        status, content = self._fetch(url, request)
        try:
            answer = json.loads(content)
            if answer.get("error"):
                raise BadInput(f"it refused the request: {answer['error']!s:.200}")
            results = [dict(result) for result in answer["results"]]
        except (AttributeError, KeyError, TypeError, json.JSONDecodeError, UnicodeDecodeError):
            raise BadInput(f"it answered with status {status}, and no list of results.") from None
        if results:  # a motor that is missing today may be there tomorrow
            write_whole(kept, json.dumps(results).encode())
        return results

    def search(self, designation: str, maker: str = "") -> list[Motor]:
        with blaming(f"ThrustCurve.org at {self.address}"):
            try:
                return self._search(designation, maker)
            except BadInput:
                raise
            except (KeyError, TypeError, ValueError):
                raise BadInput("its answer could not be read.") from None

    def _search(self, designation: str, maker: str) -> list[Motor]:
        name = catalogue.parse(designation)
        criteria = {"maxResults": MOST_RESULTS} | ({"manufacturer": maker} if maker else {})
        listed = self._results("search", designation=designation, **criteria)
        if not listed:
            listed = self._results("search", commonName=name.common, **criteria)
            names = [row["designation"] for row in listed]
            listed = [listed[n] for n in catalogue.best_matches(designation, names)]
        if not listed:
            return []
        files = self._results("download", motorIds=[row["motorId"] for row in listed], data="file")
        files.sort(key=lambda file: RANKS.get(str(file.get("source")), len(RANKS)))
        motors = []
        for row in listed:
            curves = [f["data"] for f in files if f["motorId"] == row["motorId"] and f.get("data")]
            if curves:
                motor = read_motors(base64.b64decode(curves[0]), row["designation"])[0]
                stated = row.get("manufacturerAbbrev") or row.get("manufacturer")
                motor = motor.but(designation=row["designation"], delay=name.delay)
                motors.append(motor.but(manufacturer=stated) if stated else motor)
        return motors
