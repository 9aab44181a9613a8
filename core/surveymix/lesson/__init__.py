"""The numbers of the Classroom lesson. Every one of them comes from a real run of EM."""
