export interface Region {
  readonly state: string;
  /** Names that derive from none of its cities. */
  readonly nicknames: readonly string[];
  readonly cities: readonly string[];
}

function region(state: string, cities: string, nicknames: readonly string[] = []): Region {
  return { state, nicknames, cities: cities.split(", ") };
}

export const REGIONS: readonly Region[] = [
  region("CA", "San Francisco, Oakland, San Jose, Berkeley, Palo Alto, Mountain View, Sunnyvale, Fremont", [
    "SF Bay Area",
    "San Francisco Bay Area",
    "Bay Area",
  ]),
  region("CA", "Los Angeles, Santa Monica, Pasadena, Long Beach, Burbank", ["LA area"]),
  region("CA", "San Diego, Chula Vista, La Jolla"),
  region("MA", "Boston, Cambridge, Somerville, Waltham, Quincy"),
  region("NY", "New York, Brooklyn, Yonkers, Bronx", ["NYC", "New York City"]),
  region("WA", "Seattle, Bellevue, Redmond, Kirkland", ["Puget Sound"]),
  region("IL", "Chicago, Evanston, Oak Park, Skokie", ["Chicagoland"]),
  region("TX", "Austin, Round Rock, Cedar Park"),
  region("TX", "Dallas, Plano, Irving"),
  region("TX", "Houston, Sugar Land, Pearland"),
  region("CO", "Denver, Aurora, Boulder"),
  region("GA", "Atlanta, Marietta, Decatur"),
  region("FL", "Miami, Hialeah, Fort Lauderdale"),
  region("AZ", "Phoenix, Tempe, Scottsdale"),
  region("PA", "Philadelphia, King Of Prussia"),
  region("OR", "Portland, Beaverton"),
  region("DC", "Washington", ["Washington DC", "Washington, D.C."]),
  region("MN", "Minneapolis, Saint Paul", ["Twin Cities"]),
  region("MI", "Detroit, Dearborn"),
  region("CA", "Sacramento, Davis"),
  region("PA", "Pittsburgh"),
  region("TN", "Nashville, Franklin"),
  region("UT", "Salt Lake City, Sandy"),
  region("NC", "Charlotte"),
  region("NC", "Raleigh, Durham", ["Research Triangle"]),
  region("NV", "Las Vegas, Henderson"),
  region("MD", "Baltimore, Towson"),
  region("TX", "San Antonio"),
  region("FL", "Orlando"),
  region("FL", "Tampa, Clearwater"),
  region("OH", "Columbus"),
  region("OH", "Cleveland"),
];

/** What people call a city and its surroundings. */
export function namesAround(city: string): string[] {
  return [
    `${city} area`,
    `${city} metro area`,
    `Greater ${city}`,
    `Greater ${city} area`,
    `around ${city}`,
    `near ${city}`,
  ];
}
