"""What every area shares: settings, language, money, models and the compliance check."""
