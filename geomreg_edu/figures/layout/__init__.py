"""From marks to flat shapes and placed labels, in pixels: panels, cameras and labels."""
