"""What every lesson is made of: settings, views, scenes, experiments and scripts."""
