"""A list or a menu that is laid out in lines: a PDF, a web page, a photo or plain text."""
