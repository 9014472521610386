"""The screens beside the stage. Each is imported on the first visit."""
