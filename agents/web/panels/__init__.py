"""What each card on the activity and fitness pages shows, ready for its template."""
