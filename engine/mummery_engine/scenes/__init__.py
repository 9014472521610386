"""The methods that write scenes from a compiled corpus."""
