"""Tables, migrations and queries.

Building a query costs more than running it, so those that every order needs are built once.
"""
