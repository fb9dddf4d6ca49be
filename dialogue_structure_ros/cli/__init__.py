"""The `mfd` command. Each command imports what it needs as it runs, so that all start fast."""
