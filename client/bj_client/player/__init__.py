"""What every front end does for a person, apart from drawing. `table_client` is where they meet it."""
