"""Playing strangers, and the leaderboard."""
