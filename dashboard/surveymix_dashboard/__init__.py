"""The front ends of Surveymix: the command line, the launcher and the pages."""
