"""From a strategy in any form, be it text, a table, a list or code, to the sequences it plays."""
