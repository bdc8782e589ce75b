"""What keeps card numbers, promises and invented facts from being shown, stored or sent."""
