import { join } from "node:path";
import Database from "libsql";

const SCRIPT = `
CREATE TABLE coaches (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, salary INTEGER,
  manager_id INTEGER REFERENCES coaches(id));
CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT, phone TEXT, town TEXT, plan TEXT, joined_on DATE);
CREATE TABLE lessons (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members(id),
  coach_id INTEGER REFERENCES coaches(id), lesson_date DATE, status TEXT, fee REAL, len INTEGER);
CREATE TABLE lockers (id INTEGER PRIMARY KEY, wing TEXT, n_free INTEGER);
INSERT INTO coaches VALUES (1, 'Uma', 'Rao', 92000, NULL), (2, 'Ben', 'Ode', 61000, 1), (3, 'Cat', 'Wu', 61000, 1);
INSERT INTO members VALUES (1, 'Lena Holt', '555-01', 'Bath', 'annual', '2023-01-10'),
  (2, 'Omar Diaz', '555-02', 'Bath', 'weekly', '2024-02-20'), (3, 'Jo Park', '555-03', 'Wells', 'annual', '2024-03-01'),
  (4, 'Jo Park', '555-04', 'Frome', 'weekly', '2022-07-07'), (5, 'Ivy Kerr', NULL, 'Wells', 'annual', '2024-03-09');
INSERT INTO lessons VALUES (11, 1, 1, '2023-12-30', 'attended', 50, 60), (12, 1, 2, '2024-02-01', 'attended', 30, 30),
  (13, 1, 2, '2024-02-29', 'postponed', 30, 90), (14, 2, 1, '2024-02-14', 'attended', 80, 120),
  (15, 2, 3, '2024-03-09', 'postponed', 20, 30), (16, 3, 3, '2024-03-10', 'booked', 25, 45),
  (17, 4, 3, '2024-03-04', 'attended', 25, 45), (18, 4, 2, '2024-01-15', 'attended', 40, 60);
INSERT INTO lockers VALUES (1, 'North', 0), (2, 'South', 7), (3, 'East', 12);`;

/** A small SQLite database of an everyday kind, with a tie, two members of one name, and dates up to 10 March 2024. */
export function gym(folder: string) {
  const path = join(folder, "gym.sqlite");
  const db = new Database(path);
  db.exec(SCRIPT);
  db.close();
  return path;
}
