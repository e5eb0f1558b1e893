"""The page as an app: `build` writes a static site, in which `engine` answers inside the browser."""
