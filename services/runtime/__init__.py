"""What a long-running process needs: caches, queues, rate limits and health checks."""
