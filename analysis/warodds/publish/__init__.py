"""Tables, charts and the report. Only `charts` and `report` import matplotlib or pandas."""
