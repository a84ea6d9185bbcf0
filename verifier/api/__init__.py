"""The public functions: the only place where engines are combined. Import them from `verifier`."""
