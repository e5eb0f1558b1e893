"""What people keep in documents: cellars, wine lists, menus and recipes; lots and money."""
