"""Pinchpoint: a gesture-aware tester for Android apps."""
