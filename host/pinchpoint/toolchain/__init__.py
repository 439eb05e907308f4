"""What Pinchpoint runs on: the cache, the JDK, third-party jars and our own built parts."""
