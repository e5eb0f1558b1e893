"""Wine for a whole table: menus and dinners."""
