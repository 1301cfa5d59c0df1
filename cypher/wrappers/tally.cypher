// Count each term's uses in each document.
WITH term, document, count(*) AS count
RETURN term, document.id AS document, count
