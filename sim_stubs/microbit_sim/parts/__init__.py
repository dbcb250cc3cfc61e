"""What a program imports and calls. No part knows of the Device that holds it."""
