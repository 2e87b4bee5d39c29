"""A reader for worker processes that fails as the file's name says."""

import os
import time

from citegist.ingest.reading import Row
from citegist.paper import Paper
from citegist.store.records import Encoded


def faulty_reader(job):
    if job.path.stem == "crashes":
        os._exit(139)
    time.sleep(600 * (job.path.stem == "hangs"))
    return [Row("", Encoded.of(Paper(title=job.path.stem)), (), {})]
