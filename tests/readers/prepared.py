"""Input as a load into an empty corpus would take it, with no server."""

import logging

from gowdb.loading.existing import ExistingDocuments
from gowdb.loading.ingest import Sources
from gowdb.loading.plan import LoadRequest, Plan
from gowdb.loading.spool import Spool
from gowdb.metadata.names import is_metadata, shown
from gowdb.metadata.types import parse_choices
from gowdb.text.model import Record


def prepared(inputs, text_fields=(), id_field=None, metadata=None, encoding=None, type=None):
    """Records with their final ids and typed metadata, then what was skipped and noticed."""
    spool = Spool()
    staged, table = Sources(inputs, text_fields, id_field, metadata, encoding).gather(spool)
    request = LoadRequest(staged, table, parse_choices(type))
    plan = Plan("test", request, ExistingDocuments([], {}, spool), spool)
    for remark in plan.report.remarks:
        logging.getLogger("gowdb").warning("%s", remark)
    records = []
    for job in plan.jobs():
        header = job.header
        sentences = None if isinstance(job.content, str) else job.content
        text = "\n\n".join(s.text for s in sentences) if sentences else job.content
        values = {shown(name): v for name, v in header.values.items() if is_metadata(name)}
        records.append(Record(header.id, text, header.origin.source, values, sentences))
    return records + plan.report.skipped + plan.report.notices
