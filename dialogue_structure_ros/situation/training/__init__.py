"""Training and exporting. Only this part needs torch and transformers."""
