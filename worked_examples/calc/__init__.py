"""`calc`: problems that give only figures."""
