"""Files in, columns out; which column plays which role."""
