// Each document's items, once for each of $groups that has it. A group is {number, documents}.
// Takes: found, a list of {id, items}. Gives: number, id, items.
CALL (found) {
  UNWIND found AS entry
  RETURN entry.id AS id, entry.items AS items, null AS number
  UNION ALL
  UNWIND $groups AS group
  WITH group.number AS number, group.documents AS ids
  UNWIND ids AS id
  RETURN id, null AS items, number
}
WITH id, head(collect(items)) AS items, collect(number) AS numbers WHERE items IS NOT NULL
UNWIND numbers AS number
RETURN number, id, items
