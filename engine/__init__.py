"""Rules and mathematics. Nothing here touches files, prints, or imports `pipeline`."""
