"""Recording a world, and playing the recording back."""
