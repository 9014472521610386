"""The `mummery` command."""
