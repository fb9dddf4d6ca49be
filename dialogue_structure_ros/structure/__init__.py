"""Dialogue structure: transaction units, antecedents and relations."""
