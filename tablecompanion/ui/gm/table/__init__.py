"""The board, the token tray and the initiative list."""
