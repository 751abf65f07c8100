import { join } from "node:path";
import Database from "libsql";

const SCRIPT = `
CREATE TABLE author (id INTEGER PRIMARY KEY, name TEXT, country TEXT, age INTEGER);
CREATE TABLE book (id INTEGER PRIMARY KEY, title TEXT, genre TEXT, price REAL, pages INTEGER, published DATE,
  author_id INTEGER REFERENCES author(id));
CREATE TABLE member (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, home_city TEXT, work_city TEXT,
  active BOOLEAN, passport TEXT);
CREATE TABLE loan (member_id INTEGER REFERENCES member(id), book_id INTEGER REFERENCES book(id));
INSERT INTO author VALUES (1, 'Ana Lima', 'Brazil', 61), (2, 'Sean O''Neil', 'Ireland', 34), (3, 'Émile Roy', 'France', NULL),
  (4, 'Rui Costa', 'Brazil', 48), (5, 'Kim Hale', 'USA', 52);
INSERT INTO book VALUES (1, 'Salt', 'Poetry', 10, 90, '2019-03-01', 1), (2, 'Rivers', 'Travel', 25, 320, '2020-12-31', 1),
  (3, 'The Long Road', 'Travel', 40, 510, '2020-01-01', 2), (4, '100% Wool', 'Crime', 5, 200, '2021-06-15', 3),
  (5, '100 Ways', 'Travel', 20, 150, '2018-02-02', 1), (6, 'Anonymous', 'Poetry', 8, 60, '2017-05-05', NULL);
INSERT INTO member VALUES (1, 'Ida', 'Berg', 'Oslo', 'Bergen', 1, 'P-77123'), (2, 'Tom', 'Falk', 'Bergen', 'Oslo', 0, 'P-88456'),
  (3, 'Eva', 'Lund', 'Oslo', 'Oslo', 1, 'P-99789');
INSERT INTO loan VALUES (1, 1), (1, 2), (1, 3), (2, 3);`;

/** A small SQLite database with keys, nulls and awkward values. */
export function library(folder: string, more = "") {
  const path = join(folder, "library.sqlite");
  const db = new Database(path);
  db.exec(SCRIPT + more);
  db.close();
  return path;
}
